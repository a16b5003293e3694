// Only the device pass includes this.
