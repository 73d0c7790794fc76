// A bw_audio, which receives the sound of one world.
import type { Engine } from "../core/engine";

/** Samples are synthesised this many at a time, so that the engine's memory stays flat. */
const CHUNK_SIZE = 1 << 16;

export class SampleSource {
  private readonly address: number;

  /** Receives the sound of each later tick of the engine's current world. */
  constructor(
    private readonly engine: Engine,
    sampleRate: number,
  ) {
    this.address = engine.sendCommand("start-audio", { sampleRate }).address;
  }

  /** Returns the unread 16-bit samples. */
  readSamples(): Int16Array {
    const { wasm } = this.engine;
    const samples = new Int16Array(wasm.count_samples(this.address));
    for (let offset = 0; offset < samples.length; offset += CHUNK_SIZE) {
      const count = Math.min(CHUNK_SIZE, samples.length - offset);
      const address = wasm.read_samples(this.address, count) >>> 0;
      samples.set(new Int16Array(wasm.memory.buffer, address, count), offset);
    }
    return samples;
  }

  /** Discards the unread samples, and stops every sound. */
  reset(): void {
    this.engine.wasm.bw_audio_reset(this.address);
  }

  free(): void {
    this.engine.wasm.bw_audio_free(this.address);
  }
}
