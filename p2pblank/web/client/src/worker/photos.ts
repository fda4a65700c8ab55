// What the browser does for worker/stand_ins/photos.py.

import type { Bytes } from "../link/channel";
import { MAX_SIDE, THUMBNAIL_SIDE } from "../records";
import { bytesOf, type PythonBytes } from "./bytes";

const kept = new Map<string, Blob>();

export const blobs = {
  has: (name: string) => kept.has(name),
  named: (start: string) => [...kept.keys()].filter((name) => name.startsWith(start)),
  put: (name: string, bytes: PythonBytes) => void kept.set(name, new Blob([bytesOf(bytes)])),
  get: (name: string) => read(kept.get(name) ?? new Blob()),
};

const read = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

let taken: Bytes[] = [];

/** The latest upload as a photo and its small copy, or nothing if it is no picture. */
export const takenPhoto = () => taken;

/** Decoding takes a wait, which Python cannot do. */
export async function develop(file: Bytes): Promise<void> {
  try {
    const photo = await createImageBitmap(new Blob([file]));
    taken = [await jpegOf(photo, MAX_SIDE, 0.8), await jpegOf(photo, THUMBNAIL_SIDE, 0.5)];
  } catch {
    taken = [];
  }
}

async function jpegOf(photo: ImageBitmap, side: number, quality: number): Promise<Bytes> {
  const scale = Math.min(1, side / Math.max(photo.width, photo.height));
  const scaled = (length: number) => Math.max(1, Math.round(length * scale));
  const canvas = new OffscreenCanvas(scaled(photo.width), scaled(photo.height));
  const paper = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  paper.imageSmoothingQuality = "high";
  paper.drawImage(photo, 0, 0, canvas.width, canvas.height);
  return read(await canvas.convertToBlob({ type: "image/jpeg", quality }));
}
