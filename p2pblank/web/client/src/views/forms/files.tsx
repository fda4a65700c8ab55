// Files in and out, and the camera.

import { useEffect, useState } from "preact/hooks";
import { type DownloadField, MAX_SIDE, type UploadField } from "../../records";
import { useMedia } from "../parts/hooks";
import { Icon } from "../parts/icon";
import { plain } from "../parts/words";
import { useSeat } from "../seat";

const QUALITY = 0.88;

/** A photo of many cards goes whole, to be cut up. One that goes under a drawing need not. */
export function Upload({ field, isBackdrop }: { field: UploadField; isBackdrop: boolean }) {
  const { source, isSettled } = useSeat();
  const hasCamera = useMedia("(pointer: coarse)") && field.is_photo;
  const [fault, setFault] = useState("");
  const [isSending, setIsSending] = useState(false);
  useEffect(() => {
    if (isSettled) setIsSending(false);
  }, [isSettled]);

  const send = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = [...(input.files ?? [])];
    input.value = ""; // or the same file could not be picked again
    setFault("");
    for (const file of files) {
      try {
        await source.upload(field.id, isBackdrop ? await asPlainJpeg(file) : file);
        setIsSending(true);
      } catch (error) {
        setFault(`${file.name}: ${(error as Error).message}`);
      }
    }
  };
  const accept = [...(field.is_photo ? ["image/*"] : []), ...field.suffixes].join();
  return (
    <div class="upload">
      <div class="buttons">
        {hasCamera && (
          <label class="button">
            <Icon name="camera" /> Take a photo
            <input
              class="unseen"
              type="file"
              accept="image/*"
              capture="environment"
              onChange={send}
            />
          </label>
        )}
        <label class="button">
          <Icon name="upload" /> {plain(field.label)}
          <input
            class="unseen"
            type="file"
            data-field={field.id}
            accept={accept}
            multiple={!isBackdrop}
            onChange={send}
          />
        </label>
      </div>
      <p class="faint" role="status">
        {isSending && !isSettled && "Sending…"}
      </p>
      <p class="fault" role="alert">
        {plain(fault)}
      </p>
    </div>
  );
}

/** Only the pixels cross a canvas: upright, no larger than a card, and with no location. */
async function asPlainJpeg(file: File): Promise<File> {
  const photo = await createImageBitmap(file).catch(() => {
    throw new Error("This browser cannot read it as a picture. Pick a JPEG or a PNG.");
  });
  const scale = Math.min(1, MAX_SIDE / Math.max(photo.width, photo.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(photo.width * scale));
  canvas.height = Math.max(1, Math.round(photo.height * scale));
  const paper = canvas.getContext("2d") as CanvasRenderingContext2D;
  paper.fillStyle = "white";
  paper.fillRect(0, 0, canvas.width, canvas.height);
  paper.imageSmoothingQuality = "high";
  paper.drawImage(photo, 0, 0, canvas.width, canvas.height);
  photo.close();
  const jpeg = await new Promise<Blob | null>((done) => canvas.toBlob(done, "image/jpeg", QUALITY));
  return new File([jpeg ?? ""], "photo.jpg", { type: "image/jpeg" });
}

export function Download({ field: { id, label, file } }: { field: DownloadField }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const bytes = Uint8Array.from(atob(file.data), (letter) => letter.charCodeAt(0));
    const made = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file.data]);
  return (
    <a class="button" data-field={id} href={url} download={file.name}>
      <Icon name="download" /> {plain(label)}
    </a>
  );
}
