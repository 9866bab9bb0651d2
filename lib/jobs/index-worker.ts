// A thread that outlines one batch of files for each message.
import { parentPort } from "node:worker_threads";
import { outlineTexts } from "@/lib/review/source/outline-texts";

parentPort?.on("message", async (files) => parentPort?.postMessage(await outlineTexts(files)));
