<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-quake-mdl">
    <comment>Quake model</comment>
    <magic><match type="string" offset="0" value="IDPO"/></magic>
    <!-- Other programs name their files *.mdl too, so only the content counts. -->
  </mime-type>
  <mime-type type="model/x-md2">
    <comment>Quake II model</comment>
    <magic><match type="string" offset="0" value="IDP2"/></magic>
    <glob pattern="*.md2"/>
  </mime-type>
  <mime-type type="model/x-md3">
    <comment>Quake III model</comment>
    <magic><match type="string" offset="0" value="IDP3"/></magic>
    <glob pattern="*.md3"/>
  </mime-type>
  <mime-type type="model/x-mesh3danimx">
    <comment>MESH3DANIMX model</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mesh3danimx"/>
  </mime-type>
</mime-info>
