declare module "libsodium-sumo" {
  const load: () => Promise<unknown>;
  export default load;
}

declare module "automerge-wasm" {
  export default function load(options: { module_or_path: Promise<Response> }): Promise<unknown>;
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
