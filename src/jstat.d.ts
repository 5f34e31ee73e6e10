declare module 'jstat-esm' {
  export const studentt: { inv(probability: number, freedom: number): number };
}
