model_resources = []
foreach method : with_network ? ['classic', 'network'] : ['classic']
  model_resources += gnome.compile_resources(method, method + '.gresource.xml', c_name: 'popup_' + method)
endforeach
