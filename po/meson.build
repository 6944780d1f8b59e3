# GIMP looks for a plug-in's catalogues beside it. ./update keeps them in step with the code.
import('i18n').gettext(meson.project_name(), install_dir: plug_in_folder / 'locale')
