import { render } from "preact";
import { App } from "../../ui/app/App";
import "../../ui/base.css";
import "../../ui/app/app.css";

render(<App />, document.body);
