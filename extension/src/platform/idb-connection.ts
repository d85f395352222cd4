import { type DBSchema, type IDBPDatabase, type OpenDBCallbacks, openDB } from "idb";

/** One shared connection, opened when first needed and again after the browser has closed it. */
export function connectionTo<Schema extends DBSchema>(
  name: string,
  version: number,
  upgrade: OpenDBCallbacks<Schema>["upgrade"],
): () => Promise<IDBPDatabase<Schema>> {
  let connection: Promise<IDBPDatabase<Schema>> | undefined;
  const forget = () => {
    connection = undefined;
  };
  return () => {
    connection ??= openDB<Schema>(name, version, { upgrade, terminated: forget }).catch((error) => {
      forget();
      throw error;
    });
    return connection;
  };
}
