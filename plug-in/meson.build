# These know no GIMP, so unit tests and fuzzers can link them.
plain_library = static_library(
  'popup-plain',
  'document/edits-json.c',
  'document/edits.c',
  'document/likeness.c',
  'document/picture-file.c',
  'document/settings.c',
  'document/stored-json.c',
  'document/tags.c',
  'folder/freshness.c',
  'folder/listing.c',
  'folder/page.c',
  'folder/plan.c',
  'folder/previews.c',
  'folder/publish.c',
  'folder/record.c',
  'folder/report.c',
  dependencies: core.partial_dependency(compile_args: true, includes: true),
)
plain = declare_dependency(link_with: plain_library, include_directories: '.', dependencies: core)

plug_in_sources = files(
  'document/actions.c',
  'document/anchor.c',
  'document/change.c',
  'document/document.c',
  'document/exif.c',
  'document/frame.c',
  'document/horizon.c',
  'document/items.c',
  'document/label-layer.c',
  'document/orientation.c',
  'document/paint.c',
  'document/paths.c',
  'document/photo.c',
  'document/results.c',
  'document/sheets.c',
  'document/sketch.c',
  'document/srgb.c',
  'document/stage.c',
  'document/store.c',
  'editor/editor.c',
  'editor/follow.c',
  'editor/hardship.c',
  'editor/history.c',
  'editor/instance.c',
  'editor/look.c',
  'editor/placement.c',
  'editor/refresh.c',
  'editor/requests.c',
  'editor/session.c',
  'editor/snapshot.c',
  'editor/toolbox.c',
  'editor/watch.c',
  'folder/batch.c',
  'folder/job.c',
  'folder/load.c',
  'main.c',
  'procedures/blur.c',
  'procedures/depth.c',
  'procedures/draw-labels.c',
  'procedures/edit-pieces.c',
  'procedures/export.c',
  'procedures/film.c',
  'procedures/fly-through.c',
  'procedures/focus.c',
  'procedures/folder-dialogs.c',
  'procedures/folder.c',
  'procedures/label.c',
  'procedures/layers.c',
  'procedures/procedure.c',
  'procedures/remove.c',
  'procedures/select.c',
  'procedures/set-horizon.c',
)

gimp = dependency('gimpui-3.0', include_type: 'system')
# GIMP loads a plug-in only from a folder of the same name.
plug_in_folder = get_option('libdir') / 'gimp' / '3.0' / 'plug-ins' / meson.project_name()

# Linux's archive for the plug-ins folder carries the libraries that GIMP does not bring.
own_libraries = host_machine.system() == 'linux' ? '$ORIGIN/lib' : ''

plug_in = executable(
  meson.project_name(),
  plug_in_sources,
  dependencies: [plain, ui, gimp],
  build_rpath: own_libraries,
  # Unlike a RUNPATH, an RPATH holds for those libraries' own needs too.
  link_args: own_libraries == '' ? [] : '-Wl,--disable-new-dtags',
  # Or Windows would open a console for each call.
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_folder,
)
