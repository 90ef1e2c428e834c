// This page stands at the address that could not be reached, so reloading tries that again.
// It imports nothing, because only the files that the page names are kept.

const tryAgain = () => location.reload();

document.querySelector("#try-again")?.addEventListener("click", tryAgain);
addEventListener("online", tryAgain);

export {};
