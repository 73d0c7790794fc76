// The messages between the page and the search's worker.
import type { Json, NamedBytes } from "../../core/responses";

export interface SearchRequest {
  module: WebAssembly.Module;
  gameFiles: NamedBytes[];
  scene: Json;
  goal: string;
  maxTicks: number;
}

export interface SearchProgress {
  simulatedTicks: number;
  routeTicks: number;
  found: boolean;
  /** These two are present only when the search has ended. */
  description?: string;
  route?: { steps: Json[] };
}

export type SearchReport = SearchProgress | { error: string };

declare module "../../core/responses" {
  interface Responses {
    "start-search": Json;
    "continue-search": SearchProgress;
  }
}
