// What the pages are given. `web/src/view` makes these, and says what each field means.

type Side = "white" | "black";
type Label = "inaccuracy" | "mistake" | "blunder";
type Grade = Label | "good" | "equal" | "playable";
type InEach<T> = Record<string, T>;

type Given = { language: string | null; report?: { root: string; has_booklet: boolean } } & (
  | { page: "app" }
  | { page: "game"; data: InEach<Review> }
  | { page: "index"; data: Link[] }
  | { page: "statistics"; data: Statistics }
  | { page: "diagnosis"; data: DiagnosisView }
  | { page: "booklet"; data: InEach<Booklet> }
);

declare module "plytale/messages.js" {
  const messages: InEach<Record<string, string>>;
  export default messages;
}

interface Link {
  href: string;
  heading: Heading;
}

interface Heading {
  id: string;
  user: Side | null;
  sides: Player[];
  result: string | null;
  has_game: boolean;
  day: string | null;
  speed: string | null;
  opening: string | null;
  themes: string[];
}

interface Player {
  side: Side;
  name: string | null;
  rating: number | null;
  accuracy: number | null;
  errors: Record<Label, number>;
}

interface Review {
  heading: Heading;
  fen: string | null;
  moves: { san: string; label?: Label | null; best?: string | null; score?: string; win?: number }[];
  summary: string | null;
  opening: string | null;
  cards: Card[];
}

type Telling =
  | { state: "waiting" | "told" }
  | { state: "telling"; progress: number; place: number | null; problems: string[] }
  | { state: "failed"; reason: string };

interface Card {
  fen: string;
  starts_after?: boolean;
  played: string | null;
  side: Side;
  ply?: number | null;
  grade: Grade | null;
  is_key?: boolean;
  is_first_look?: boolean;
  lost?: number | null;
  best: string | null;
  summary: string;
  themes: string[];
  parts: Part[];
  depth?: number | null;
  follow_ups?: { line: string[]; move: string; text: string }[];
}

interface Part {
  kind: "consequence" | "correct" | "merit" | "alternative";
  headline: string;
  steps: Step[];
  closing: string | null;
  notes: string[];
  lines: SideLine[];
  balance?: Balance | null;
}

interface Balance {
  score: string;
  win: number;
}

interface Step {
  san: string;
  text: string | null;
  arrows?: Arrow[];
  squares?: string[];
}

interface SideLine {
  kind: "refuted" | "road" | "branch" | "engine";
  after: number;
  moves: string[];
  note?: string;
}

interface Arrow {
  from: string;
  to: string;
  kind: string;
}

interface Booklet {
  puzzles: Puzzle[];
  total: number;
}

interface Puzzle {
  source: string;
  task: string;
  score: number;
  themes: string[];
  best_of: string[];
  fen: string;
  last_move: string[];
  solution: string[];
  story: Part | null;
}

interface Statistics {
  stories: number;
  moments: number;
  rows: Share[];
}

interface Share {
  split: string;
  group: string;
  table: string;
  row: string;
  count: number;
  of: number;
  share: number;
  low: number;
  high: number;
}

interface DiagnosisView {
  diagnosis: Record<"all" | Side, Counts> & {
    player: string;
    speed: string;
    depth: number;
    won_and_lost?: WonAndLost;
    peers: { from: number; to: number; games: number; summary: Counts } | null;
  };
  games: DiagnosedGame[];
  habits: InEach<Record<string, string>>;
  unlike: string[];
  enough: number;
  comebacks: { deficit_cp: number; games: number; not_lost: number }[];
}

interface DiagnosedGame {
  id: string;
  side: Side;
  opponent: string | null;
  time: string | null;
  moves: number;
  scenes: Scene[];
}

type Outcome = "spotted" | "missed" | "excluded" | "allowed";

interface Scene {
  key: string;
  outcome: Outcome;
  themes: string[];
  played: string;
  ply: number;
  fen: string;
  line: string[];
  refutation?: string[];
  last_move?: string[];
}

interface Counts {
  games: number;
  moves: number;
  games_behind: number;
  first_behind: number | null;
  losses: number;
  lost_on_time: number;
  abandoned: number;
  tactics: Tactic[];
}

type Tactic = Record<Outcome, { scenes: number; games: number }> & {
  theme: string;
  discovery_rate: number | null;
  missed_per_100_moves: number | null;
  allowed_per_100_moves: number | null;
};

interface WonAndLost {
  games: number;
  openings: { name: string; side: Side; results: Results }[];
  phases: Record<string, Mistakes>;
  clock: Record<string, Mistakes>;
  winning: Results;
  losing: Results;
  reasons: { kind: string; results: Results }[];
}

type Results = Record<"games" | "won" | "drawn" | "lost", number>;
type Mistakes = Record<"moves" | "mistakes", number>;

interface Progress {
  format: number;
  cards: Record<string, { streak: number; due: number; at?: number }>;
  plan?: Plan | null;
}

interface Plan {
  at: number;
  theme: string | null;
  cause: string | null;
  since: string | null;
}
