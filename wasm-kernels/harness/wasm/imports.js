// An Emscripten JS library: the two imports through which a module reaches its host. Both run in
// the runtime's own worker, whichever thread calls them. engine/wasm/runner.ts supplies the host.
addToLibrary({
  hotloop_send__proxy: 'sync',
  hotloop_send__sig: 'vppp',
  hotloop_send: (text, length, mailbox) => {
    Module.hotloopHost.send(text, length, mailbox);
  },

  // Emscripten's own version holds text back until a line ends, however long the line grows.
  fd_write__proxy: 'sync',
  fd_write__sig: 'iippp',
  fd_write: (descriptor, vectors, count, written) =>
    Module.hotloopHost.write(descriptor, vectors, count, written),
});
