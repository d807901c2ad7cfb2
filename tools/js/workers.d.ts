// What the site's workers find defined: by Go's wasm_exec.js, and by the Go program.
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare function answer(route: string, body: string, milliseconds: number): {status: number; text: string};
