import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";

export const spawnCommand = (
  args,
  { command = path.resolve("bin/vetboard.js"), env = {}, cwd = undefined },
) => spawn(process.execPath, [command, ...args], { cwd, env: { ...process.env, ...env } });

/** Runs `vetboard` to its end. */
export async function runCommand(args, { input = "", ...options } = {}) {
  const child = spawnCommand(args, options);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { code, stdout, stderr };
}

/** Starts a command that goes on running, and waits until its output matches `ready`. */
export async function startCommand(args, ready, options = {}) {
  const child = spawnCommand(args, options);
  const exited = once(child, "exit");
  const running = {
    pid: child.pid,
    output: "",
    /** Resolves to its exit code. */
    stop: async (signal = "SIGINT") => {
      child.kill(signal);
      return (await exited)[0];
    },
  };
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        running.output += chunk;
        if (ready.test(running.output)) resolve();
      });
    }
    exited.then(() => reject(new Error(`It did not start: ${running.output}`)));
  });
  return running;
}

/** By default on a free port. */
export async function startServer({ port = 0, ...options } = {}) {
  const server = await startCommand(["serve", "--port", String(port)], /\/login\/\w+\n/, options);
  const [, url, loginLink] = /running at (\S+).*?(http\S+\/login\/\w+)/s.exec(server.output);
  return Object.assign(server, { url, loginLink });
}
