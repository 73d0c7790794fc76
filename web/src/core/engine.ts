// The interface to the C engine, as WebAssembly. Every rule of both games is implemented there.
import type { ErrorDetails, Json, PixelBuffer, Responses } from "./responses";

/** Pointers are addresses in `memory`. Those from `tick_world` on are not in the widget's engine. */
interface WasmExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate_request(size: number): number;
  allocate_payload(size: number): number;
  handle_request(): number;
  select_world(world: number): void;
  count_samples(audio: number): number;
  read_samples(audio: number, count: number): number;
  bw_audio_free(audio: number): void;
  bw_audio_reset(audio: number): void;
  bw_world_assign(world: number, source: number): void;
  bw_world_copy(world: number): number;
  bw_world_form(world: number): number;
  bw_world_free(world: number): void;
  bw_world_is_over(world: number): number;
  tick_world(world: number, keys: number, count: number): number;
  get_field(world: number, fieldRef: number): number;
  draw_picture(world: number, width: number, height: number): number;
}

export type Payload = string | Uint8Array | Json;

/** A `bw_error`. `fileName` is set if the payload was the user's file, and not generated JSON. */
export class EngineError extends Error {
  constructor(
    readonly details: ErrorDetails,
    readonly fileName?: string,
  ) {
    super(details.message);
  }
}

export const hasErrorCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof EngineError && codes.includes(error.details.code);

const encoder = new TextEncoder();
const decoder = new TextDecoder();

async function instantiateModule(module: WebAssembly.Module): Promise<WasmExports> {
  // The C library calls WASI only to report that memory is exhausted, and to exit.
  const throwOutOfMemory = (): never => {
    throw new Error("The engine has run out of memory.");
  };
  const imports = WebAssembly.Module.imports(module).map(
    ({ name }) => [name, throwOutOfMemory] as const,
  );
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: Object.fromEntries(imports),
  });
  const wasm = instance.exports as unknown as WasmExports;
  wasm._initialize();
  return wasm;
}

/** One WebAssembly instance, which has one current world and one set of games. */
export class Engine {
  private constructor(
    private readonly module: WebAssembly.Module,
    public wasm: WasmExports,
  ) {}

  static async create(module: WebAssembly.Module): Promise<Engine> {
    return new Engine(module, await instantiateModule(module));
  }

  /** Discards the world and the games, then synchronously calls `onReset`, which must load a scene. */
  async resetInstance(onReset: () => void): Promise<void> {
    this.wasm = await instantiateModule(this.module);
    onReset();
  }

  /** Throws an EngineError on failure. `request.name` is the file name of `payload`. */
  sendCommand<Command extends keyof Responses>(
    command: Command,
    request: Json & { name?: string } = {},
    payload?: Payload,
  ): Responses[Command] {
    if (payload !== undefined) this.writeBuffer("allocate_payload", payload);
    this.writeBuffer("allocate_request", { command, ...request });
    const address = this.wasm.handle_request() >>> 0;
    const memory = new Uint8Array(this.wasm.memory.buffer, address);
    const response = JSON.parse(decoder.decode(memory.subarray(0, memory.indexOf(0)))) as Json;
    if (response.error) throw new EngineError(response.error as ErrorDetails, request.name);
    return response as Responses[Command];
  }

  /** Returns a view of the last image's RGBA pixels, which is valid until the next command. */
  getPixels({ address, width, height }: PixelBuffer): Uint8ClampedArray<ArrayBuffer> {
    return new Uint8ClampedArray(this.wasm.memory.buffer, address, width * height * 4);
  }

  private writeBuffer(allocator: "allocate_request" | "allocate_payload", content: Payload): void {
    const bytes =
      content instanceof Uint8Array
        ? content
        : encoder.encode(typeof content === "string" ? content : JSON.stringify(content));
    const address = this.wasm[allocator](bytes.length) >>> 0;
    new Uint8Array(this.wasm.memory.buffer, address).set(bytes);
  }
}
