<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-oddsmith">
    <comment>Oddsmith workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="oddsmith"/>
    <glob pattern="*.oddsmith"/>
  </mime-type>
</mime-info>
