model_resources = []
