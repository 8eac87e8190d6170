import { act } from "../app";
import { byId, call, type TileId } from "../host";

/** Lets the person pick a section's file in the native dialog. */
export async function chooseFile(id: TileId): Promise<void> {
  const tile = byId(id);
  await act(async () => {
    const file = await call("pickFile", { tile });
    if (file !== null) await call("edit", { tile, patch: { utd: { file } }, revision: null, typing: false });
  });
}
