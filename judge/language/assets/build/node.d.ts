// The types of what submissions use of Node.js, so that they compile without @types/node.
// Whatever is not described here is `any`.
declare var require: any, module: any, exports: any, global: any, Buffer: any;
declare var __dirname: string, __filename: string;
declare var console: { [method: string]: (...values: any[]) => void };
declare var process: NodeJS.Process;
declare var performance: any, TextDecoder: any, TextEncoder: any, URL: any;
declare var setTimeout: any, setImmediate: any, setInterval: any, queueMicrotask: any;
declare var clearTimeout: any, clearImmediate: any, clearInterval: any, atob: any, btoa: any;
declare function structuredClone<T>(value: T): T;

type BufferEncoding = string;

interface Buffer extends Uint8Array {
  toString(encoding?: string, start?: number, end?: number): string;
  [member: string]: any;
}

interface ImportMeta {
  [member: string]: any;
}

declare namespace NodeJS {
  interface Process {
    argv: string[];
    env: { [name: string]: string };
    exit(code?: number): never;
    [member: string]: any;
  }
}

declare module "fs" {
  export function readFileSync(file: any, options: string | { encoding: string; flag?: string }): string;
  export function readFileSync(file: any, options?: any): Buffer;
  export function readSync(file: number, ...rest: any[]): number;
  export const writeSync: any, writeFileSync: any, appendFileSync: any, existsSync: any;
  export const openSync: any, closeSync: any, createReadStream: any, createWriteStream: any;
}

declare module "readline" {
  export interface Interface extends AsyncIterableIterator<string> {
    on(event: "line", listener: (line: string) => void): this;
    on(event: string, listener: (...values: any[]) => void): this;
    question(prompt: string, listener: (line: string) => void): void;
    [member: string]: any;
  }
  export type ReadLine = Interface;
  export function createInterface(...options: any[]): Interface;
}

declare module "node:fs" {
  export * from "fs";
}

declare module "node:readline" {
  export * from "readline";
}

declare module "*";
