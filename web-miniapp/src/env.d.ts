interface ImportMetaEnv {
  /** The server that the mini-program calls. The web app always calls the one that served it. */
  readonly VITE_SERVER_URL?: string
}

// For ESLint, which unlike vue-tsc cannot read the types of a .vue file.
declare module '*.vue' {
  const component: import('vue').Component
  export default component
}
