// The engine's commands for the level.
import type { Inspection, Level } from "../../package/index";

declare module "../../core/responses" {
  interface Responses {
    "get-level": { level: Omit<Level, "tiles"> & { tiles?: string[] } };
    "inspect-world": { report: Inspection };
  }
}
