interface ImportMetaEnv {
  /** The server that the mini-program calls. The web app always calls the one that served it. */
  readonly VITE_SERVER_URL?: string
}
