# Builds the plug-in on Windows and macOS, runs its unit tests, and packs the folder for GIMP.
# Neither MSYS2 nor Homebrew is asked for XNNPACK, so it is built as for the Flatpak.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: bash
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: git
          pacboy: cc:p cmake:p gettext-tools:p gimp:p jq:p meson:p pkgconf:p
      - run: packaging/build-xnnpack "$MINGW_PREFIX"
      - run: |
          meson setup build -Dnetwork=enabled --prefix="$PWD/staged" --libdir=lib --strip
          meson test -C build --print-errorlogs
          meson install -C build
      - uses: actions/upload-artifact@v4
        with:
          name: photo-popup-windows-x86_64
          path: staged/lib/gimp/3.0/plug-ins

  macos:
    runs-on: macos-latest
    env:
      GIMP_TAG: GIMP_3_0_4
    steps:
      - uses: actions/checkout@v4
      - run: >-
          brew install appstream-glib babl cmake gegl gettext gexiv2 glib-networking
          gobject-introspection gtk+3 jq json-glib libmypaint librsvg little-cms2 meson
          mypaint-brushes pkgconf poppler pygobject3
      # Homebrew has GIMP only as an application, with no headers.
      - run: |
          prefix=$(brew --prefix)
          git clone --depth 1 --branch "$GIMP_TAG" --recurse-submodules \
            https://gitlab.gnome.org/GNOME/gimp.git "$RUNNER_TEMP/gimp"
          meson setup "$RUNNER_TEMP/gimp/build" "$RUNNER_TEMP/gimp" --prefix="$prefix" \
            --auto-features=disabled
          meson install -C "$RUNNER_TEMP/gimp/build"
          packaging/build-xnnpack "$prefix"
      - run: |
          prefix=$(brew --prefix)
          export CFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib"
          meson setup build -Dnetwork=enabled --prefix="$PWD/staged" --libdir=lib
          meson test -C build --print-errorlogs
          meson install -C build
          tar -czf photo-popup-macos.tar.gz -C staged/lib/gimp/3.0/plug-ins photo-popup
      - uses: actions/upload-artifact@v4
        with:
          name: photo-popup-macos-arm64
          path: photo-popup-macos.tar.gz
