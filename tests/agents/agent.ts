// A stand-in for a model behind the official MCP client. It knows only what the prompts tell it.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";
import { binary, type Sandbox } from "../support/sandbox";

/** Does the work of a task with this goal, and answers whether it could be done. */
export type Work = (goal: string) => boolean | Promise<boolean>;

const MOST_ROUNDS = 20;

export class Agent {
  private constructor(readonly client: Client) {}

  static inSandbox(sandbox: Sandbox): Promise<Agent> {
    const env = { HOME: sandbox.root, HEXLOOM_HOME: sandbox.path("hexloom") };
    return Agent.connect({ command: binary("hexloom"), args: ["mcp"], cwd: sandbox.root, env });
  }

  static async connect(server: StdioServerParameters): Promise<Agent> {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StdioClientTransport(server));
    onTestFinished(() => client.close());
    return new Agent(client);
  }

  /** The first text of a tool's answer. A tool error throws. */
  async call(name: string, args: Record<string, unknown>): Promise<string> {
    const { content, isError } = CallToolResultSchema.parse(await this.client.callTool({ name, arguments: args }));
    const [first] = content;
    if (isError || first?.type !== "text") throw new Error(`${name} has failed: ${JSON.stringify(content)}`);
    return first.text;
  }

  /** Follows the orchestrator's prompt to its end, and answers with the plan's status. */
  async orchestrate(prompt: string, work: Work, afterStep?: () => Promise<void>): Promise<string> {
    const [tool, taskCoords] = read(prompt, /Call mcp__hexloom__(\w+) with taskCoords "([^"]+)"/);
    const [instruction] = read(prompt, /<instruction>(.*)<\/instruction>/);
    return this.seeThrough(tool, { taskCoords, instruction }, work, afterStep);
  }

  private async seeThrough(tool: string, task: Task, work: Work, afterStep?: () => Promise<void>): Promise<string> {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const prompt = await this.call(tool, task);
      const status = /^<hexplan-status>(\w+)</m.exec(prompt)?.[1];
      if (status) return status;
      await this.doOneStep(prompt, task, work);
      await afterStep?.();
    }
    throw new Error(`The plan of ${task.taskCoords} never ends`);
  }

  private async doOneStep(prompt: string, task: Task, work: Work): Promise<void> {
    const [plan] = read(prompt, /^<hexplan coords="[^"]+">\n([^]*?)\n<\/hexplan>/m);
    const [step] = read(plan, /^(📋.*)$/mu);
    const delegate = prompt.includes("1. Do the step yourself")
      ? null
      : read(prompt, /call mcp__hexloom__(\w+) with those as taskCoords/)[0];
    const taskCoords = /→ (\S+)/.exec(step)?.[1];
    const isDone =
      delegate && taskCoords && taskCoords !== task.taskCoords
        ? (await this.seeThrough(delegate, { ...task, taskCoords }, work)) === "COMPLETE"
        : await work(read(prompt, /<goal>(.*)<\/goal>/)[0]);
    const [record, coords] = read(prompt, /call mcp__hexloom__(\w+) with coords "([^"]+)" and updates \{"content"/);
    const marked = `${step.replace("📋", isDone ? "✅" : "🔴")} (${isDone ? "it works" : "it cannot be done"})`;
    await this.call(record, { coords, updates: { content: plan.replace(step, marked) } });
  }
}

type Task = { taskCoords: string; instruction: string };

function read(text: string, pattern: RegExp): [string, string] {
  const [, first, second = ""] = pattern.exec(text) ?? [];
  if (first === undefined) throw new Error(`Nothing like ${String(pattern)} in:\n${text}`);
  return [first, second];
}
