SESSION_CONFIGS = [{"name": "sealed", "app_sequence": ["sealed"], "num_demo_participants": 4}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1, "participation_fee": 0}
LANGUAGE_CODE = "en"
SECRET_KEY = "for a benchmark on loopback"
