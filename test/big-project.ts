import { connection } from "@/lib/db/engine/connection";
import { SMALL_PROJECT } from "@/lib/db/projects/size";

/** Copies a finding, and its votes, until the project is big. */
export async function makeBig(id) {
  const copies = `generate_series(1, ${SMALL_PROJECT}) n`;
  await connection().pool.query(`
    INSERT INTO "Finding" SELECT copy.* FROM "Finding" f, ${copies},
      json_populate_record(f, json_build_object('id', 'copy' || n, 'sourceKey', 'copy' || n, 'auditDraw', random())) copy
    WHERE f.id = '${id}';
    INSERT INTO "Vote" SELECT copy.* FROM "Vote" v, ${copies},
      json_populate_record(v, json_build_object('findingId', 'copy' || n)) copy WHERE v."findingId" = '${id}'`);
}
