import { connection } from "@/lib/db/engine/connection";

export const waitingJobs = async (name) =>
  (await connection().pool.query("SELECT FROM pgboss.job WHERE name = $1", [name])).rowCount;

export const forgetJobs = () => connection().pool.query("DELETE FROM pgboss.job");
