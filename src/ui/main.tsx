import { createRoot } from "react-dom/client";
import "./theme.css";
import { App } from "./App";
import { followAddress } from "./session/results";

followAddress();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
