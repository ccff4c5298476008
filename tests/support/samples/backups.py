def samples(cast, playoff):
    return {}
