# shellcheck shell=bash disable=SC2154
# `./run install` and `./run uninstall`.

config=${XDG_CONFIG_HOME:-$HOME/.config}

# The profile of each GIMP 3 that this user has started: native or AppImage, Flatpak, and Snap.
existing_profiles() {
  local profile
  if [[ -n ${GIMP3_DIRECTORY:-} ]]; then
    (cd && realpath -m "$GIMP3_DIRECTORY")
    return
  fi
  for profile in {"$config","$HOME/.var/app/org.gimp.GIMP/config","$HOME/snap/gimp/current/.config"}/GIMP/3.*; do
    [[ ! -d $profile ]] || echo "$profile"
  done
}

install_plug_in() {
  local profile
  compile
  if machine_has_gimp || [[ -z $(existing_profiles) ]]; then
    # GIMP makes its own profile, since it brings the settings of an older one along.
    inside "$top/scripts/gimp" "$build" own-profile >"$build/log" 2>&1 </dev/null ||
      die "GIMP did not start; see $build/log"
    machine_has_gimp || echo "Found no GIMP 3 of your own, so this is for the first that you install."
  fi
  while read -r profile; do
    inside "$top/packaging/make-folder" "$build" "$profile/plug-ins" </dev/null
    echo "Installed in $profile/plug-ins/photo-popup"
  done < <(existing_profiles)
  echo "Restart GIMP, open a photo, and choose Filters > Photo Pop-up."
}

uninstall_plug_in() {
  local profile found=
  while read -r profile; do
    [[ -d $profile/plug-ins/photo-popup ]] || continue
    rm -r "$profile/plug-ins/photo-popup"
    echo "Removed $profile/plug-ins/photo-popup"
    found=yes
  done < <(existing_profiles)
  [[ -n $found ]] || echo "Photo Pop-up is not installed for this user."
}
