import type { Metadata } from "next";
import { DEFAULT_URL, settings } from "@/lib/settings";

/** For a page whose link people share. Next repeats the title and the description in the tags that previews read. */
export const withPreview = (metadata: { title?: string; description: string }): Metadata => ({
  ...metadata,
  metadataBase: new URL(settings().publicUrl ?? DEFAULT_URL),
  openGraph: {
    siteName: "Vetboard",
    images: {
      url: "/preview.png",
      alt: "Vetboard: people decide which findings of static analysis are real bugs",
    },
  },
});
