// Only the host pass includes this.
