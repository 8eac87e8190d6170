import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./kit/tokens.css";
import "./kit/base.css";
import { mount } from "svelte";
import { start } from "./app/lifecycle";
import Window from "./shell/Window.svelte";

mount(Window, { target: document.body });
void start();
