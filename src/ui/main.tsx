import { createRoot } from "react-dom/client";
import "./theme.css";
import { App } from "./dashboard/App";
import { followAddress } from "./state/results";

followAddress();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
