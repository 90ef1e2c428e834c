// Starts the service worker, whose code is in scripts/worker.

/** Over plain HTTP, and in some private windows, there are no workers, and the site needs none. */
export async function registerWorker(): Promise<ServiceWorkerRegistration | undefined> {
  return navigator.serviceWorker?.register("/service-worker.js");
}

/** Returns the worker's registration once it can take pushes. */
export async function readyWorker(): Promise<ServiceWorkerRegistration> {
  const registration = await registerWorker();
  const starting = registration?.active ?? registration?.waiting ?? registration?.installing;
  // The browser's own promise `ready` would wait for ever if the connection broke meanwhile.
  while (starting && starting.state !== "activated" && starting.state !== "redundant") {
    await new Promise((resolve) =>
      starting.addEventListener("statechange", resolve, { once: true }),
    );
  }
  if (!registration?.active) {
    throw new Error("the service worker did not start");
  }
  return registration;
}

export async function findWorker(): Promise<ServiceWorkerRegistration | undefined> {
  return navigator.serviceWorker?.getRegistration();
}
