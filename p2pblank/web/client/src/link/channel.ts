// One encrypted socket. p2pblank/web/channel.py is its other end, and describes the bytes.

import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { type FromBrowser, type FromLaptop, type Hello, type Plug, VERSION } from "../records";
import { type Ciphers, Handshake } from "./noise";

export type Bytes = Uint8Array<ArrayBuffer>;

const CHUNK_BYTES = 65_535 - 16;
const HEADER_BYTES = 8;
const NAME_BYTES = 16;

export interface Listener {
  /** Called for every chunk, so that a long message is not taken for silence. */
  stirred(): void;
  received(message: FromLaptop, body: Bytes): void;
  closed(code: number): void;
}

const derived = (label: string, secret: string) =>
  sha256(utf8ToBytes(`p2pblank/${VERSION}/browser ${label}/${secret}`));

export class Channel {
  private readonly socket = new WebSocket(`ws://${location.host}/socket`);
  private ciphers: Ciphers | null = null;
  private arriving: { bytes: Bytes; filled: number } | null = null;

  constructor(
    secret: string,
    hello: Hello | Plug,
    private readonly listener: Listener,
  ) {
    const name = derived("name", secret).subarray(0, NAME_BYTES);
    const prologue = concatBytes(Uint8Array.of(VERSION), name);
    const handshake = new Handshake(derived("key", secret), prologue);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.socket.send(concatBytes(prologue, handshake.firstMessage));
    this.socket.onclose = ({ code }) => listener.closed(code);
    this.socket.onmessage = ({ data }) => {
      let chunk: Uint8Array | undefined;
      try {
        chunk = this.ciphers?.receiving.decrypt(new Uint8Array(data));
        this.ciphers ??= handshake.finish(new Uint8Array(data));
      } catch {
        this.close();
        listener.closed(0);
        return;
      }
      listener.stirred();
      if (chunk) this.gather(chunk);
      else this.send(hello);
    };
  }

  send(message: FromBrowser, body: Uint8Array = new Uint8Array()): void {
    if (!this.ciphers) return;
    const json = utf8ToBytes(JSON.stringify(message, wellFormed));
    const bytes = concatBytes(new Uint8Array(HEADER_BYTES), json, body);
    const header = new DataView(bytes.buffer);
    header.setUint32(0, json.length);
    header.setUint32(4, body.length);
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      this.socket.send(this.ciphers.sending.encrypt(bytes.subarray(at, at + CHUNK_BYTES)) as Bytes);
    }
  }

  /** The listener hears no more. */
  close(): void {
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private gather(chunk: Uint8Array): void {
    if (!this.arriving) {
      const header = new DataView(chunk.buffer, chunk.byteOffset);
      const length = HEADER_BYTES + header.getUint32(0) + header.getUint32(4);
      this.arriving = { bytes: new Uint8Array(length), filled: 0 };
    }
    const { bytes, filled } = this.arriving;
    bytes.set(chunk, filled);
    this.arriving.filled += chunk.length;
    if (this.arriving.filled < bytes.length) return;
    this.arriving = null;
    const end = HEADER_BYTES + new DataView(bytes.buffer).getUint32(0);
    const json = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, end));
    this.listener.received(JSON.parse(json), bytes.subarray(end));
  }
}

/** Half an emoji, as a field's maxlength may leave it, is no JSON to the laptop. */
export const wellFormed = (_: string, value: unknown) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
