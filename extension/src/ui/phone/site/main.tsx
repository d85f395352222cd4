import { render } from "preact";
import "../../base.css";
import "../../app/app.css";
import { Site } from "./Site";

render(<Site />, document.body);
