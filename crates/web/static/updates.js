// Keeps the site for offline use, and moves to a newer version when the pages say that it is safe.
window.siteUpdates = (() => {
  const workers = navigator.serviceWorker;
  const register = () => workers.register("offline.js");
  // A first worker waits for a moment too, and is no update.
  const isReady = (registration) => registration.waiting && registration.active;
  const untilInstalled = (worker) => new Promise((resolve) => worker.addEventListener("statechange", resolve));

  return {
    async watch(onReady) {
      // Without a worker, the game plays all the same.
      const registration = workers && (await register().catch(console.warn));
      if (!registration) return;
      if (isReady(registration)) onReady(true);
      const follow = async () => {
        if (!registration.installing) return;
        await untilInstalled(registration.installing);
        if (isReady(registration)) onReady(false);
      };
      registration.addEventListener("updatefound", follow);
      follow();
      // A site on a home screen may not be loaded again for weeks. Offline, there is simply no news.
      document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => null));
    },

    async take() {
      if (workers?.controller) {
        const registration = await register();
        if (!registration.waiting) await registration.update();
        if (registration.installing) await untilInstalled(registration.installing);
        if (!registration.waiting) return;
        registration.waiting.postMessage("take over");
        await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
      }
      location.reload();
      await new Promise(() => null);
    },
  };
})();
