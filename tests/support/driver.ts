import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { binary } from "./sandbox";
import { until } from "./wait";

/** One run of the desktop program under tauri-driver, spoken to in the W3C WebDriver protocol. */
export class Driver {
  private constructor(
    private readonly child: ChildProcess,
    private readonly session: string,
  ) {}

  static async start(args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<Driver> {
    const [port, nativePort] = await freePorts();
    // In a process group of its own, so that `stop` reaches the native driver and the program too.
    const child = spawn("tauri-driver", ["--port", `${port}`, "--native-port", `${nativePort}`], {
      cwd,
      env,
      detached: true,
      stdio: process.env.HEXLOOM_TEST_LOG ? "inherit" : "ignore",
    });
    await once(child, "spawn");
    try {
      const url = `http://127.0.0.1:${port}`;
      await until("tauri-driver", () => request("GET", `${url}/status`));
      const capabilities = { alwaysMatch: { "tauri:options": { application: binary("hexloom-desktop"), args } } };
      const { sessionId } = (await request("POST", `${url}/session`, { capabilities })) as { sessionId: string };
      return new Driver(child, `${url}/session/${sessionId}`);
    } catch (error) {
      await endGroup(child);
      throw error;
    }
  }

  send(method: "GET" | "POST", path: string, body?: object): Promise<unknown> {
    return request(method, this.session + path, body);
  }

  stop(): Promise<void> {
    return endGroup(this.child);
  }
}

async function request(method: string, url: string, body?: object): Promise<unknown> {
  const response = await fetch(url, {
    method,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(45_000),
  });
  const { value } = (await response.json()) as { value: unknown };
  if (!response.ok) throw new Error(`WebDriver: ${JSON.stringify(value)}`);
  return value;
}

async function endGroup(child: ChildProcess): Promise<void> {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  process.kill(-child.pid, "SIGKILL");
  await once(child, "exit");
}

async function freePorts(): Promise<[number, number]> {
  const servers = [createServer(), createServer()];
  await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports as [number, number];
}
