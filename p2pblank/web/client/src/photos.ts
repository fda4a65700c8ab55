// Photos by hash. Each is asked for once it is shown, and again until the laptop has it.

const ASK_AGAIN_MS = 2000;

export class Photos {
  private readonly urls = new Map<string, Promise<string>>();
  private readonly awaited = new Map<string, (url: string) => void>();
  private readonly toAsk = new Set<string>();

  constructor(private readonly ask: (hashes: string[]) => void) {}

  url(hash: string): Promise<string> {
    let url = this.urls.get(hash);
    if (!url) {
      url = new Promise((resolve) => this.awaited.set(hash, resolve));
      this.urls.set(hash, url);
      this.askAfter(0, [hash]);
    }
    return url;
  }

  arrived(hash: string, jpeg: Uint8Array<ArrayBuffer>): void {
    if (jpeg.length) {
      this.awaited.get(hash)?.(URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" })));
      this.awaited.delete(hash);
    } else {
      this.askAfter(ASK_AGAIN_MS, [hash]);
    }
  }

  /** The last socket's requests went with it. */
  askAgain(): void {
    this.askAfter(0, this.awaited.keys());
  }

  private askAfter(milliseconds: number, hashes: Iterable<string>): void {
    for (const hash of hashes) this.toAsk.add(hash);
    setTimeout(() => {
      if (this.toAsk.size) this.ask([...this.toAsk]);
      this.toAsk.clear();
    }, milliseconds);
  }
}
