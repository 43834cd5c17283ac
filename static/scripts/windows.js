// A link with `data-window` opens a window and not a tab, so that it can be dragged to another display.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-window]");
  if (link && window.open(link.href, link.pathname, "width=1280,height=720")) event.preventDefault();
});
