// Generated from the shell's commands by `make generate`. Do not edit.

export type TileId = string;
export type Coords = string;
/** Coordinates, or `id:ID`. The window names existing tiles by id. */
export type TileRef = string;
export type Direction = number;
export type ItemType = string;
export type Syntax = "mustache" | "jinja";
export type Visibility = "private" | "public";
export type Door = "window" | "cli" | "mcp" | "seed";
export type Severity = "error" | "warning";
export type Code = "bad-coords" | "bad-database" | "bad-input" | "bad-move" | "broken-link" | "cancelled" | "circular-template" | "command-failed" | "command-timeout" | "conflict" | "empty-section" | "escaped-tag" | "file-not-found" | "file-unreadable" | "folder-collapsed" | "guessed-encoding" | "io-error" | "limit-exceeded" | "merge-conflict" | "missing-dependency" | "name-taken" | "not-approved" | "not-executable" | "not-found" | "occupied" | "out-of-date" | "overrides-built-in" | "shell-not-found" | "template-error" | "template-not-found" | "undefined-command" | "undefined-file" | "unknown-key" | "unknown-variable" | "unused-command" | "unused-file";
/** Every command rejects with one of these. Lines and columns count from 1, columns and lengths in Unicode characters. */
export type Diagnostic = { severity: Severity; code: Code; message: string; hint?: string; coords?: string; section?: string; file?: string; line?: number; column?: number; length?: number };
export type Utd = { file?: string; command?: string; shell?: string; commandTimeout?: number };
/** Null clears a field, an absent one stays. */
export type UtdPatch = { file?: string | null; command?: string | null; shell?: string | null; commandTimeout?: number | null };
export type TilePatch = { title?: string | null; content?: string | null; preview?: string | null; itemType?: ItemType | null; templateName?: string | null; syntax?: Syntax | null; visibility?: Visibility | null; utd?: UtdPatch | null; inherit?: boolean | null; link?: TileRef | null };

export type TileView = { id: TileId; coords: Coords; revision: number; title: string; content: string; preview: string; itemType: ItemType; templateName: string | null; syntax: Syntax; visibility: Visibility; utd: Utd | null; inherit: boolean; link: TileRef | null; forkedFrom: TileRef | null; forkBase: string | null };
export type PlanStatus = "pending" | "blocked" | "complete";
export type ForkState = "same" | "edited" | "behind" | "diverged";
export type PlanProgress = { status: PlanStatus; done: number; total: number };
/** Just enough to name a tile and go to it. */
export type Crumb = { id: TileId; coords: Coords; title: string };
/** A tile as the map and the outline draw it. A link shows its target's title, type and children counts. */
export type Card = {
  id: TileId; coords: Coords; direction: Direction | null; title: string; itemType: ItemType; templateName: string | null;
  builtIn: boolean; isSubTemplate: boolean; hasFile: boolean; hasCommand: boolean; inherit: boolean;
  isLink: boolean; /** What a sound link finally stands for. */ linkTarget: TileId | null;
  forkState: ForkState | null; /** A built-in whose name one of the user's templates has taken. */ overridden: boolean;
  /** Its file or command waits for approval. */ waiting: boolean;
  /** A broken link, a broken template, or a type with no template. */ problem: string | null;
  /** Of its plan, or of itself if it is a plan. */ progress: PlanProgress | null;
  /** Its step in the nearest plan above that lists it. */ step: PlanStatus | null;
  subtasks: number; contexts: number; hasPlan: boolean;
};
/** One view of the map. `path` runs from the root to the parent; `children` are in all 13 directions. */
export type Ring = { path: Array<Crumb>; tile: Card; children: Array<Card>; inherited: Array<Card>; /** For a template: how many tiles it renders, counted up to 1000. */ usedBy: number | null };
export type OutlineRow = { card: Card; parent: TileId | null; depth: number };
/** `mine` starts with the user's root at depth 0, then any other owner's; `builtIn` has the built-in templates at depth 0. */
export type Outline = { mine: Array<OutlineRow>; builtIn: Array<OutlineRow> };
export type SearchHit = { card: Card; path: Array<Crumb>; excerpt: string };
export type ForkDetail = { state: ForkState; origin: Crumb; /** Such as "built-in system / Task". */ originLabel: string; originContent: string };
export type RunView = { output: string; /** Such as "exit 0" or "timed out after 30 s". */ ending: string; succeeded: boolean; durationMs: number; /** Milliseconds since 1970. */ at: number };
export type TileDetail = {
  tile: TileView; card: Card; path: Array<Crumb>; fork: ForkDetail | null;
  /** For a template: its names from the top-level template down, such as ["system", "Task"]. */ templatePath: Array<string>;
  /** For a built-in: the user's copy of it that is in force instead. */ overriddenBy: Crumb | null;
  lastRun: RunView | null;
};
export type Version = { revision: number; at: number; door: Door; /** Text from a colliding edit, which was never in force. */ setAside: boolean; title: string; content: string; preview: string; itemType: ItemType; templateName: string | null; syntax: Syntax; visibility: Visibility; utd: Utd | null; inherit: boolean; link: TileRef | null };
export type Change = { id: number; at: number; door: Door; /** Such as "Delete “Schema”". */ label: string; undone: boolean };
/** What was undone or redone, and a tile that it touched if one is left. */
export type Reverted = { label: string; tile: TileId | null };
export type Usage = { tile: Crumb; path: Array<Crumb>; how: "renders" | "includes" | "links" | "forks" };
export type Term = { name: string; kind: "variable" | "tileField" | "primitive" | "subTemplate" | "template"; help: string };
/** Unsaved typing, laid over the stored tile. */
export type Draft = { tile: TileId; patch: TilePatch };
export type Escape = "guard" | "xml" | "none";
export type Inputs = { message?: string; discussion?: string; instructions?: string; vars?: { [key in string]: string }; escape?: Escape; mcpServerName?: string };
export type PartKind = "template" | "task" | "ancestor" | "context" | "role" | "subtasks" | "plan" | "input";
/** `source` is the tile, template or sub-template that wrote it. */
export type Segment = { text: string; source: TileId | null; isMarkup: boolean };
/** A top-level block of the prompt. The parts' segments, joined, are the prompt exactly, so a part may end with blank lines. */
export type Part = { label: string; kind: PartKind; /** What a click on its label opens. */ source: TileId | null; segments: Array<Segment>; /** Set if it holds a command's output: when that ran, or null if it never has. */ command: { at: number | null } | null };
export type Notice = { diagnostic: Diagnostic; tile: Crumb | null };
export type Preview = {
  /** Whose prompt it is. Null for sample data. */ subject: Crumb | null;
  /** Null if there is no prompt: `notices` then holds the error (`not-executable` for a plain folder). */ templateName: string | null;
  parts: Array<Part>; notices: Array<Notice>; /** Each `vars.NAME` that the template uses. */ vars: Array<string>;
  /** A section needs a project folder, and none is known. */ needsProjectFolder: boolean;
};
export type Tokens = { tokenizer: string; total: number; parts: Array<number> };
export type PromptFormat = "prompt" | "text" | "messages" | "block";
/** `path` is null for the clipboard. `written` is false if a section waits for approval, which stops a file being replaced. */
export type Delivered = { written: boolean; path: string | null; notices: Array<Notice> };
export type Waiting = { tile: Crumb; utd: Utd; /** File, command and shell with control characters made visible. */ shown: Utd };
export type ProjectFolder = { path: string; /** With `~` for the home folder. */ display: string; setOn: Crumb | null };
export type Settings = { shell: string | null; commandTimeout: number | null };
export type Session = {
  /** The open map's file. */ path: string; /** Why it could not be opened. Every command on tiles then rejects with this. */ error: Diagnostic | null;
  recent: Array<string>; settings: Settings; shells: Array<string>; defaultShell: string;
  /** What `remember` last stored for this map. */ remembered: string | null;
  /** What to show when nothing is remembered. */ startAt: TileId | null;
};
export type AgentSetup = { client: string; /** Where it goes, in a sentence. */ place: string; text: string };
export type ImportMode = "add" | "replace" | "update";
export type ImportSummary = { tiles: number; top: TileId | null; diagnostics: Array<Diagnostic> };
export type ExportSummary = { path: string; tiles: number; diagnostics: Array<Diagnostic> };
export type ForkConflict = { tile: Crumb; diagnostic: Diagnostic };

/** A result of null from a command that opens a native dialog means that the person cancelled it. */
export type Commands = {
  session: { args: null; result: Session };
  /** Opens `path`, or asks for one with the native dialog; `create` asks where to make a new map. */
  openMap: { args: { path: string | null; create: boolean }; result: Session | null };
  remember: { args: { state: string }; result: null };
  saveSettings: { args: Settings; result: null };
  /** The answer to the `closing` event, once everything is saved. */
  quit: { args: null; result: null };
  copyText: { args: { text: string }; result: null };
  agentSetup: { args: null; result: Array<AgentSetup> };

  ring: { args: { tile: TileRef }; result: Ring };
  outline: { args: { expanded: Array<TileId> }; result: Outline };
  search: { args: { text: string }; result: Array<SearchHit> };
  detail: { args: { tile: TileRef }; result: TileDetail };
  /** The built-in types and the names of the user's templates. */
  itemTypes: { args: null; result: Array<ItemType> };
  usages: { args: { tile: TileRef }; result: Array<Usage> };

  /** A template's name defaults to its title. A plan (direction 0) with no content starts with the generated steps. Paste as link: set `link`. */
  add: { args: { parent: TileRef; direction: Direction; fields: TilePatch }; result: TileView };
  /** Fails with `conflict` if `revision` is stale. With `typing`, a burst of edits is one history entry. */
  edit: { args: { tile: TileRef; patch: TilePatch; revision: number | null; typing: boolean }; result: TileView };
  /** Keeps the text of an edit that collided in the tile's history, without putting it in force. */
  setAside: { args: { tile: TileRef; patch: TilePatch }; result: null };
  /** Onto an occupied place it swaps. */
  move: { args: { tile: TileRef; parent: TileRef; direction: Direction }; result: TileView };
  copy: { args: { tile: TileRef; parent: TileRef; direction: Direction }; result: TileView };
  remove: { args: { tile: TileRef }; result: null };
  /** Puts siblings of one ring under a new tile (a folder for context, the parent's type for subtasks, a sub-template that includes them for sub-templates), in the first one's place. */
  group: { args: { tiles: Array<TileRef>; title: string }; result: TileView };
  /** Deletes the plans of the subtree and answers with their number. */
  resetPlans: { args: { tile: TileRef }; result: number };

  undo: { args: { change: number | null }; result: Reverted };
  redo: { args: null; result: Reverted };
  /** The map's latest changes through every door, newest first. */
  changes: { args: null; result: Array<Change> };
  history: { args: { tile: TileRef }; result: Array<Version> };
  restore: { args: { tile: TileRef; revision: number }; result: TileView };

  /** Forks a template or sub-template and answers with the copy of that very tile. */
  fork: { args: { tile: TileRef; name: string | null }; result: TileView };
  /** Merges the subtree's origins in; answers with the tiles that conflict. */
  updateFork: { args: { tile: TileRef }; result: Array<ForkConflict> };
  resetFork: { args: { tile: TileRef; subtree: boolean }; result: null };
  /** Settles a conflict: `content` becomes the text, and the origin's present text the base. */
  resolveFork: { args: { tile: TileRef; content: string }; result: TileView };
  /** The mistakes in this template tile, with the draft laid over it. */
  lintTemplate: { args: Draft; result: Array<Diagnostic> };
  completions: { args: { tile: TileRef }; result: Array<Term> };
  /** What `{{@name}}` (or, failing that, `{{> name}}`) in this tile means. */
  findSubTemplate: { args: { tile: TileRef; name: string }; result: Crumb | null };
  /** Makes a sub-template in the first free direction (`occupied` if there are six). With `parentContent`, the parent's text changes in the same undo step, as extracting needs. */
  addSubTemplate: { args: { tile: TileRef; name: string; content: string; parentContent: string | null }; result: TileView };

  /** The prompt that `tile` belongs to; never runs a command. For a template, `subject` picks among its `usages` that it "renders". */
  preview: { args: { tile: TileRef; subject: TileId | null; draft: Draft | null; inputs: Inputs }; result: Preview };
  /** Counts the latest preview. Slow the first time, so call it when typing pauses. */
  previewTokens: { args: null; result: Tokens };
  /** Gathers afresh. Asks for the project folder first if it needs one. */
  copyPrompt: { args: { tile: TileRef; inputs: Inputs; format: PromptFormat }; result: Delivered | null };
  exportPrompt: { args: { tile: TileRef; inputs: Inputs; format: PromptFormat }; result: Delivered | null };

  /** Approves `utd`, the section as shown (`conflict` if the tile's differs by now), and runs its command. */
  run: { args: { tile: TileRef; utd: Utd }; result: RunView | null };
  /** Ends every running command. */
  cancel: { args: null; result: null };
  /** The sections of the subtree that wait for approval. */
  waiting: { args: { tile: TileRef }; result: Array<Waiting> };
  approve: { args: { tile: TileRef; utd: Utd }; result: null };
  revoke: { args: { tile: TileRef }; result: null };
  /** The native file picker. The path is relative to the tile's project folder if it is inside it. */
  pickFile: { args: { tile: TileRef }; result: string | null };
  projectFolder: { args: { tile: TileRef }; result: ProjectFolder | null };
  /** The native folder picker; sets the folder on `tile`. */
  chooseProjectFolder: { args: { tile: TileRef }; result: ProjectFolder | null };
  clearProjectFolder: { args: { tile: TileRef }; result: null };

  /** The native picker for something to import. */
  pickImport: { args: { folder: boolean }; result: string | null };
  importTiles: { args: { path: string; at: Coords | null; mode: ImportMode; dryRun: boolean }; result: ImportSummary };
  exportTiles: { args: { tile: TileRef; folder: boolean; publicOnly: boolean }; result: ExportSummary | null };
};

export type Events = {
  /** The map, an approval or a project folder changed, through any door. Reload what is in view. */
  changed: null;
  /** The person is closing the window: save, then call `quit`. */
  closing: null;
  /** What long work is under way, or null once it is over. */
  progress: string | null;
};
