import { type ComponentType, StrictMode } from "react";
import { createRoot } from "react-dom/client";

// Each page is at its name in lower case, so Home.tsx is at /home.
const pages = import.meta.glob<ComponentType>(["./*.tsx", "!./main.tsx"], {
  eager: true,
  import: "default",
});
const wanted = `.${decodeURI(location.pathname)}.tsx`;
const file = Object.keys(pages).find((each) => each.toLowerCase() === wanted);
const Page = pages[file ?? FIRST_PAGE];

createRoot(document.getElementById("root") ?? document.body).render(
  <StrictMode>
    <Page />
  </StrictMode>,
);
