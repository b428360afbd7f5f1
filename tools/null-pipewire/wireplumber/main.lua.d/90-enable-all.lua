-- Replaces WirePlumber 0.4's file of this name, so that it looks for no sound card or camera.
load_module("metadata")
device_defaults.enable()
