// Modules that build.ts generates.
declare module "engine-base64" {
  const text: string;
  export default text;
}

declare module "*-worker" {
  const script: string;
  export default script;
}

declare module "widget-style" {
  const css: string;
  export default css;
}

declare module "sandbox-features" {
  const features: import("./sandbox/features").Feature[];
  export default features;
}

declare module "*-tour" {
  const html: string;
  export default html;
}
