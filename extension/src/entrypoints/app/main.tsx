import { render } from "preact";
import { App } from "../../app/App";
import "../../ui/base.css";
import "../../app/app.css";

render(<App />, document.body);
