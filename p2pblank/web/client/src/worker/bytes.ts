import type { PyBuffer } from "pyodide/ffi";
import type { Bytes } from "../link/channel";

export type PythonBytes = PyBuffer;

/** A copy: what Python hands over is gone when the call returns. */
export function bytesOf(bytes: PythonBytes): Bytes {
  const buffer = bytes.getBuffer("u8");
  try {
    return (buffer.data as Uint8Array).slice();
  } finally {
    buffer.release();
  }
}
