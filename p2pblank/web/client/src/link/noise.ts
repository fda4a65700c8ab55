// The initiator of Noise_NNpsk0_25519_ChaChaPoly_SHA256, from Perrin, "The Noise Protocol
// Framework", revision 34. The names are those of its sections 5 and 9.
//
//   -> psk, e
//   <- e, ee

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const PROTOCOL = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const KEY_BYTES = 32;
const EMPTY = new Uint8Array();

export class CipherState {
  private n = 0n;

  constructor(private readonly k: Uint8Array) {}

  encrypt(plaintext: Uint8Array, ad: Uint8Array = EMPTY): Uint8Array {
    return this.next(ad).encrypt(plaintext);
  }

  /** Throws unless it is the next message, unchanged. */
  decrypt(ciphertext: Uint8Array, ad: Uint8Array = EMPTY): Uint8Array {
    return this.next(ad).decrypt(ciphertext);
  }

  private next(ad: Uint8Array) {
    const nonce = new Uint8Array(12);
    new DataView(nonce.buffer).setBigUint64(4, this.n++, true);
    return chacha20poly1305(this.k, nonce, ad);
  }
}

export interface Ciphers {
  readonly sending: CipherState;
  readonly receiving: CipherState;
}

export class Handshake {
  readonly firstMessage: Uint8Array;
  private readonly e = x25519.keygen();
  private h: Uint8Array = sha256(utf8ToBytes(PROTOCOL));
  private ck = this.h;

  constructor(psk: Uint8Array, prologue: Uint8Array) {
    this.mixHash(prologue);
    this.mixKeyAndHash(psk);
    this.mixHash(this.e.publicKey);
    const tag = this.mixKey(this.e.publicKey).encrypt(EMPTY, this.h);
    this.mixHash(tag);
    this.firstMessage = concatBytes(this.e.publicKey, tag);
  }

  /** Throws unless the responder has the same psk. */
  finish(reply: Uint8Array): Ciphers {
    const re = reply.subarray(0, KEY_BYTES);
    this.mixHash(re);
    this.mixKey(re);
    const ee = x25519.getSharedSecret(this.e.secretKey, re);
    this.mixKey(ee).decrypt(reply.subarray(KEY_BYTES), this.h);
    const [first, second] = this.derive(EMPTY);
    return { sending: new CipherState(first), receiving: new CipherState(second) };
  }

  private mixHash(data: Uint8Array): void {
    this.h = sha256(concatBytes(this.h, data));
  }

  private mixKey(material: Uint8Array): CipherState {
    const [ck, k] = this.derive(material);
    this.ck = ck;
    return new CipherState(k);
  }

  /** Its key is never used: the `e` that follows replaces it. */
  private mixKeyAndHash(material: Uint8Array): void {
    const [ck, h] = this.derive(material);
    this.ck = ck;
    this.mixHash(h);
  }

  private derive(material: Uint8Array): [Uint8Array, Uint8Array] {
    const output = hkdf(sha256, material, this.ck, EMPTY, 2 * KEY_BYTES);
    return [output.slice(0, KEY_BYTES), output.slice(KEY_BYTES)];
  }
}
