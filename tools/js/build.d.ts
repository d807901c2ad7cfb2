// What cmd/site defines for load.js and offline.js. The files map each name to the hash of its contents.
declare const build: {id: string; programBytes: number; files: Record<string, string>};
