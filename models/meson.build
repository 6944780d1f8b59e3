model_resources = gnome.compile_resources('models', 'models.gresource.xml', c_name: 'popup_models')
