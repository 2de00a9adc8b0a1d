// Sends a picture that is chosen, dropped or pasted.

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".picture-upload input") || !target.files.length) return;
  target.form.requestSubmit();
  target.value = "";
});
