// Plays a viewer's run through Web Audio, with one buffer for each batch of ticks. Every buffer
// fades in and out, and overlaps the next by the same samples, so that consecutive ones sum to the
// original signal. Whatever interrupts them, such as a pause or a hidden tab, makes no click.
import type { Engine } from "../core/engine";
import type { Viewer } from "../core/viewer";
import { SampleSource } from "./samples";

const SAMPLE_RATE = 48_000;
/** In samples: the overlap, the delay before a first buffer, and the longest delay before any. */
const FADE_LENGTH = 0.005 * SAMPLE_RATE;
const START_DELAY = 0.06 * SAMPLE_RATE;
const MAX_DELAY = 0.2 * SAMPLE_RATE;
/** The time constant of a change of volume, in seconds. */
const VOLUME_SMOOTHING = 0.01;

function createFadedBuffer(samples: Float32Array): AudioBuffer {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  const getGain = (i: number): number => Math.min(FADE_LENGTH, i, samples.length - i) / FADE_LENGTH;
  buffer.getChannelData(0).set(samples.map((sample, i) => sample * getGain(i)));
  return buffer;
}

export class SoundPlayer {
  private output?: GainNode;
  private context?: AudioContext;
  private volume = 1;
  private hasUserGesture = false;
  /** Present while the engine's world is audible. `wasm` is the instance that `source` is in. */
  private attachment?: { source: SampleSource; wasm: Engine["wasm"] };
  /** The last buffer's final samples, and the time in samples at which they start. */
  private overlap = new Float32Array(FADE_LENGTH);
  private overlapTime = 0;

  constructor(private readonly viewer: Viewer) {
    viewer.onStep((response, replaying) => {
      if (replaying) this.detachSource();
      else if (response?.tickCount) this.playTicks();
    });
    viewer.onRefresh(this.updateAttachment.bind(this));
  }

  /** Call this on each of the user's gestures: a browser starts no sound before one. */
  activateOutput(): void {
    this.hasUserGesture = true;
    this.updateAttachment();
    // Without an audio device this fails, and the page stays silent.
    if (this.attachment) this.context?.resume().catch(() => undefined);
  }

  /** `volume` is from 0 to 1. At 0, no samples are computed. */
  setVolume(volume: number): void {
    this.volume = volume;
    this.output?.gain.setTargetAtTime(volume, this.output.context.currentTime, VOLUME_SMOOTHING);
    this.updateAttachment();
  }

  /** Releases the audio device. */
  closeOutput(): void {
    this.hasUserGesture = false;
    this.detachSource();
    this.context?.close().catch(() => undefined);
    this.context = this.output = undefined;
    this.overlapTime = 0;
  }

  private updateAttachment(): void {
    const { engine, fullGame, speed } = this.viewer;
    if (!this.hasUserGesture || !this.volume || !fullGame || speed !== 1) {
      this.detachSource();
      return;
    }
    this.attachment ??= { source: new SampleSource(engine, SAMPLE_RATE), wasm: engine.wasm };
    if (this.context) return;
    this.context = new AudioContext({ sampleRate: SAMPLE_RATE });
    this.output = new GainNode(this.context, { gain: this.volume });
    this.output.connect(this.context.destination);
  }

  private detachSource(): void {
    if (this.attachment?.wasm === this.viewer.engine.wasm) this.attachment.source.free();
    this.attachment = undefined;
    this.overlap.fill(0);
  }

  private playTicks(): void {
    const { attachment, context, output, viewer } = this;
    if (!attachment || !context || !output) return;
    if (!viewer.playing || viewer.speed !== 1 || context.state !== "running") {
      attachment.source.reset();
      this.overlap.fill(0);
      return;
    }
    const newSamples = attachment.source.readSamples();
    const samples = new Float32Array(FADE_LENGTH + newSamples.length);
    samples.set(this.overlap);
    newSamples.forEach((sample, i) => (samples[FADE_LENGTH + i] = sample / 0x8000));
    this.overlap = samples.slice(-FADE_LENGTH);

    const currentTime = Math.round(context.currentTime * SAMPLE_RATE);
    // A batch is dropped if it would add to a backlog, as after a stall.
    if (this.overlapTime > currentTime + MAX_DELAY) return;
    const isContinuous = this.overlapTime > currentTime + FADE_LENGTH;
    const startTime = isContinuous ? this.overlapTime : currentTime + START_DELAY;
    const node = new AudioBufferSourceNode(context, { buffer: createFadedBuffer(samples) });
    node.connect(output);
    node.start(startTime / SAMPLE_RATE);
    this.overlapTime = startTime + newSamples.length;
  }
}
