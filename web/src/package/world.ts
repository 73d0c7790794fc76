// A bw_world in an engine, which it shares with its copies.
import { SampleSource } from "../audio/samples";
import type { Engine, Payload } from "../core/engine";
import { BUILT_IN } from "../core/recording";
import type { Json, Responses } from "../core/responses";

declare module "../core/responses" {
  interface Responses {
    "open-world": { address: number };
    "step-world": { result: Json };
    "find-key": { mask: number };
    "find-field": { address: number };
    "get-snapshot": { address: number; size: number };
  }
}

/** A copy takes about 20 kB of the engine's memory, which cannot exceed 4 GB. */
const MAX_WORLDS = 65_536;
const MAX_TICKS = 1_000_000_000;

/** Key masks and field references by name, which are valid for every world of one form. */
interface FormCache {
  keyMasks: Map<string, number>;
  fieldRefs: Map<string, number>;
}

/** What the worlds of one engine share. */
interface WorldPool {
  engine: Engine;
  formCaches: FormCache[];
  worldCount: number;
  /** A global registry would keep an unreachable engine's memory until its callbacks had run. */
  registry: FinalizationRegistry<Allocation>;
}

/** What a world owns in the engine's memory. `address` is 0 once that has been freed. */
interface Allocation {
  pool: WorldPool;
  address: number;
  audio?: SampleSource;
}

function freeAllocation(allocation: Allocation): void {
  const { pool, address, audio } = allocation;
  if (!address) return;
  audio?.free();
  pool.engine.wasm.bw_world_free(address);
  pool.worldCount--;
  allocation.address = 0;
}

export class WorldHandle {
  private readonly allocation: Allocation;
  private readonly engine: Engine;
  private cache: FormCache;

  private constructor(pool: WorldPool, address: number) {
    this.allocation = { pool, address };
    this.engine = pool.engine;
    this.cache = this.getFormCache();
    pool.worldCount++;
    pool.registry.register(this, this.allocation);
  }

  /** `name` is the file name of `source`. */
  static open(engine: Engine, source: Payload, name: string): WorldHandle {
    const { address } = engine.sendCommand("open-world", { name }, source);
    const registry = new FinalizationRegistry(freeAllocation);
    return new WorldHandle({ engine, formCaches: [], worldCount: 0, registry }, address);
  }

  private get address(): number {
    const { address } = this.allocation;
    if (!address) throw new TypeError("this world has been freed");
    return address;
  }

  private getFormCache(): FormCache {
    const form = this.engine.wasm.bw_world_form(this.address);
    return (this.allocation.pool.formCaches[form] ??= {
      keyMasks: new Map(),
      fieldRefs: new Map(),
    });
  }

  sendCommand<Command extends keyof Responses>(
    command: Command,
    request?: Json,
    payload?: Payload,
  ): Responses[Command] {
    this.engine.wasm.select_world(this.address);
    return this.engine.sendCommand(command, request, payload);
  }

  runStep(step: Json): Json {
    const { result } = this.sendCommand("step-world", {}, JSON.stringify(step));
    this.cache = this.getFormCache();
    return result;
  }

  private findKeyMask(key: string): number {
    const { mask } = this.sendCommand("find-key", { key });
    this.cache.keyMasks.set(key, mask);
    return mask;
  }

  /** Returns false if the run has ended. */
  runTicks(count: number, keys?: string[]): boolean {
    const { wasm } = this.engine;
    let status = -1;
    if (count >>> 0 === count && count <= MAX_TICKS && (!keys || Array.isArray(keys))) {
      let mask = 0;
      if (keys)
        for (const key of keys) mask |= this.cache.keyMasks.get(key) ?? this.findKeyMask(key);
      status = wasm.tick_world(this.address, mask, count);
    }
    if (status >= 0) return status > 0;
    // The step reports the error, or accepts any other form that a scene may have.
    this.runStep({ tick: count, keys });
    return !wasm.bw_world_is_over(this.address);
  }

  private findField(path: string): number {
    const { address } = this.sendCommand("find-field", { path });
    this.cache.fieldRefs.set(path, address);
    return address;
  }

  getField(path: string): number {
    const fieldRef = this.cache.fieldRefs.get(path) ?? this.findField(path);
    return this.engine.wasm.get_field(this.address, fieldRef);
  }

  createCopy(): WorldHandle {
    const { pool } = this.allocation;
    if (pool.worldCount >= MAX_WORLDS)
      throw new RangeError(
        `a world may have ${MAX_WORLDS} copies at once; free() each copy after use, or reuse one with restore()`,
      );
    return new WorldHandle(pool, this.engine.wasm.bw_world_copy(this.address));
  }

  restoreState(source: WorldHandle): void {
    const { engine, address } = this;
    if (source.engine === engine) {
      engine.wasm.bw_world_assign(address, source.address);
    } else {
      const scene = source.sendCommand("save-scene");
      const copy = engine.sendCommand("open-world", { useGames: scene.data !== BUILT_IN }, scene);
      engine.wasm.bw_world_assign(address, copy.address);
      engine.wasm.bw_world_free(copy.address);
    }
    this.cache = this.getFormCache();
    this.allocation.audio?.reset();
  }

  getSnapshot(): Uint8Array {
    const { address, size } = this.sendCommand("get-snapshot");
    return new Uint8Array(this.engine.wasm.memory.buffer, address, size).slice();
  }

  /** Returns a view of the pixels, which is valid until the engine's next call. */
  drawPicture(
    maxWidth: number,
    maxHeight: number,
  ): { width: number; height: number; data: Uint8ClampedArray } {
    const { wasm } = this.engine;
    const image = wasm.draw_picture(this.address, maxWidth, maxHeight) >>> 0;
    const [address = 0, width = 0, height = 0] = new Uint32Array(wasm.memory.buffer, image, 3);
    return { width, height, data: this.engine.getPixels({ address, width, height }) };
  }

  startAudio(sampleRate: number): void {
    this.engine.wasm.select_world(this.address);
    const audio = new SampleSource(this.engine, sampleRate);
    this.allocation.audio?.free();
    this.allocation.audio = audio;
  }

  readAudio(): Int16Array {
    const audio = this.address && this.allocation.audio;
    if (!audio) throw new TypeError("call startAudio() before the ticks that readAudio() is for");
    return audio.readSamples();
  }

  free(): void {
    freeAllocation(this.allocation);
  }
}
