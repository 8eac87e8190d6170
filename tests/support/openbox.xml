<?xml version="1.0" encoding="UTF-8"?>
<!-- A window manager that gives new windows the focus and takes no key but Alt+F4, and no click, for itself. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew></focus>
  <keyboard>
    <keybind key="A-F4"><action name="Close" /></keybind>
  </keyboard>
  <mouse />
  <applications>
    <application class="*"><decor>no</decor></application>
  </applications>
</openbox_config>
