install_data(
  'org.gimp.GIMP.Plugin.PhotoPopup.metainfo.xml',
  install_dir: get_option('datadir') / 'metainfo',
)
