<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpboard">
    <comment>Warpboard results</comment>
    <icon name="warpboard"/>
    <magic><match type="string" offset="0" value="WARPBOARD "/></magic>
    <glob pattern="*.warpboard"/>
  </mime-type>
  <mime-type type="text/x-warpboard-lesson">
    <comment>Warpboard lesson</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lesson"/>
  </mime-type>
  <mime-type type="text/x-warpboard-scenario">
    <comment>Warpboard scenario</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.scenario"/>
  </mime-type>
</mime-info>
